export { MODEL_PATH } from "../model-location.js";
