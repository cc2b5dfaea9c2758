import type { Route } from "../visit.js";

export const noticeRoutes: Route[] = [];
