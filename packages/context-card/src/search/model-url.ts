import { MODEL_PATH } from "./meaning/model-file.js";

/** This code runs two folders below its package: in src/search/, dist/bin/ or dist/lib/. */
export const MODEL_URL = new URL(`../../${MODEL_PATH}`, import.meta.url);
