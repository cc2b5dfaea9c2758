import fc from "fast-check";
import { expect, it } from "vitest";
import { isRegisteredRedirect } from "./redirects.js";

const REGISTERED = [
  "https://app.example.com/back",
  "http://127.0.0.1:4000/back",
  "http://[::1]/back",
  "http://localhost",
];

it.for([
  ...REGISTERED,
  "http://127.0.0.1:5/back",
  "http://127.0.0.1/back",
  "http://[::1]:80/back",
  "http://localhost:9",
])("accepts %s", (uri) => expect(isRegisteredRedirect(REGISTERED, uri)).toBe(true));

it.for([
  "https://app.example.com:8443/back",
  "https://APP.example.com/back",
  "https://app.example.com/back/",
  "https://app.example.com/back?x",
  "http://localhost:4000/back",
  "http://127.0.0.1:99999/back",
  "http://localhost:80@other.test",
  "http://localhost:80.other.test",
])("refuses %s, which is not registered", (uri) =>
  expect(isRegisteredRedirect(REGISTERED, uri)).toBe(false),
);

it.for([
  "javascript:alert(1)",
  "app://back",
  "http://app.example.com/back",
  "https://app.example.com/#back",
  "https://app.example.com@other.test/",
  "https://app.example.com/\\other.test",
  "https://аpp.example.com/",
  "https://app.example.com/a\r\nb",
])("refuses %j even when it is registered", (uri) =>
  expect(isRegisteredRedirect([uri], uri)).toBe(false),
);

it("lets no edit of a redirect change more than a loopback port", () => {
  const piece = fc.string({ unit: fc.constantFrom(..."@:/\\.?#019a[] \t"), maxLength: 4 });
  fc.assert(
    fc.property(
      fc.constantFrom(...REGISTERED),
      fc.nat(30),
      fc.nat(5),
      piece,
      (uri, at, cut, text) => {
        const edited = uri.slice(0, at) + text + uri.slice(at + cut);
        if (!isRegisteredRedirect(REGISTERED, edited)) return;
        const [url, own] = [new URL(edited), new URL(uri)];
        if (url.protocol === "http:") url.port = own.port;
        expect(url.href).toBe(own.href);
      },
    ),
    { seed: 1, numRuns: 3000 },
  );
});
