/** Change it with the weights or the format. An older server and its cached vectors keep theirs. */
export const MODEL_NAME = "sentence-encoder-1";
/** From the package's folder. */
export const MODEL_PATH = `dist/bin/${MODEL_NAME}.bin`;

/** This code runs two folders below its package: in src/search/, dist/bin/ or dist/lib/. */
export const MODEL_URL = new URL(`../../${MODEL_PATH}`, import.meta.url);
