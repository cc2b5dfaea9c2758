/** `path` if it stays on this relay, and else the inbox. */
export const localPath = (path: string): string =>
  /^\/(?!\/)[\w/?=&%+.*-]*$/.test(path) ? path : "/";

/** A local path with these parts of its query set, or removed where they are empty. */
export function pathWith(path: string, query: Record<string, string | undefined>): string {
  const [page = "", own] = path.split("?");
  const parts = new URLSearchParams(own);
  for (const [name, value] of Object.entries(query)) {
    if (value) parts.set(name, value);
    else parts.delete(name);
  }
  return parts.size > 0 ? `${page}?${parts}` : page;
}

export const CONSENT = "/oauth/consent";

export const consentPath = (request: string): string => pathWith(CONSENT, { request });

/** Whether `path` is a page of signing a host in, or the sign-in form on the way to one. */
export const leadsToConsent = (path: string): boolean =>
  /^\/oauth\/|^\/sign-in\?.*next=%2Foauth%2F/.test(path);
