export type { Card, CardOptions } from "./card/model.js";
export { renderMarkdown } from "./markdown/card.js";
export { renderHtml, viewMeta } from "./page/page.js";
export { cardRenderer } from "./server.js";
