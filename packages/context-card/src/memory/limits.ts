export const MAX_TEXT_LENGTH = 32_000;
export const MAX_ID_LENGTH = 500;
export const MAX_TAGS = 20;
export const MAX_TAG_LENGTH = 100;
export const MAX_FILES = 20;
export const MAX_PATH_LENGTH = 1000;
export const DEFAULT_PAGE_SIZE = 10;
export const MAX_PAGE_SIZE = 100;
