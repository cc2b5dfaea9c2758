export const PASSWORD = "correct horse battery";

const valueIn = (text, name) => new RegExp(`name="${name}" value="([^"]*)"`).exec(text)?.[1];

/** A browser without scripts, which sends each request to the next of `origins` in turn. */
export function visitor(origins, headers = {}) {
  const cookies = new Map();
  let turn = 0;
  async function request(path, fields) {
    const response = await fetch(origins[turn++ % origins.length] + path, {
      method: fields ? "POST" : "GET",
      body: fields && new URLSearchParams(fields),
      redirect: "manual",
      headers: { ...headers, cookie: [...cookies.values()].join("; ") },
    });
    for (const cookie of response.headers.getSetCookie())
      cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
    const text = await response.text();
    const to = response.headers.get("location");
    const problem = /role="alert">([^<]*)/.exec(text)?.[1];
    return { status: response.status, headers: response.headers, text, to, problem };
  }
  const csrf = async () =>
    valueIn((await request("/sign-in")).text || (await request("/sent")).text, "csrf");
  const post = async (path, fields = {}) => request(path, { csrf: await csrf(), ...fields });
  return {
    request,
    csrf,
    post,
    get: (path) => request(path),
    /** Posts a form, and gives the page that it leads to. */
    follow: async (path, fields) => request((await post(path, fields)).to),
    isSignedIn: async () => (await request("/counts")).status === 200,
    redeem: (link, fields) =>
      post(`/${new URL(link).pathname.split("/")[1]}/accept`, {
        link,
        password: PASSWORD,
        ...fields,
      }),
  };
}

export async function signedIn(origins, { signInUrl }, headers) {
  const browser = visitor(origins, headers);
  await browser.redeem(signInUrl);
  return browser;
}
