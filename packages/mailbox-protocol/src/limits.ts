export const LIMITS = {
  /** A card's fields as compact UTF-8 JSON. */
  cardBytes: 2 ** 20,
  /** A request or reply body, which may spell a card with longer escapes. */
  bodyBytes: 4 * 2 ** 20,
  titleCharacters: 200,
  dueCharacters: 40,
  attachments: 20,
  attachmentNameCharacters: 200,
  pathCharacters: 2000,
  /** The names of accounts, contacts and tokens, and the labels of addresses. */
  nameCharacters: 80,
  queryCharacters: 200,
  pageSize: 100,
  waitSeconds: 50,
} as const;
