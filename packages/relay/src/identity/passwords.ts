import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { refusal } from "../errors.js";

export const PASSWORD_LENGTH = { min: 10, max: 1000 } as const;

// 32 MiB for each hash. The cost is stored with the hash, so that it can rise later.
const COST = [2 ** 15, 8, 3];
const KEY_BYTES = 32;
const DUMMY_HASH = ["scrypt", ...COST, "", "00".repeat(KEY_BYTES)].join("$");

function derive(password: string, salt: string, [N, r, p]: number[]): Promise<Buffer> {
  // Keyboards differ in how they compose an accented letter.
  const text = password.normalize("NFKC");
  return new Promise((resolve, reject) =>
    scrypt(text, salt, KEY_BYTES, { N, r, p, maxmem: 2 ** 28 }, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );
}

export async function hashPassword(password: string): Promise<string> {
  const { min, max } = PASSWORD_LENGTH;
  if (password.length < min || password.length > max) throw refusal("password_length", min, max);
  const salt = randomBytes(16).toString("hex");
  return ["scrypt", ...COST, salt, (await derive(password, salt, COST)).toString("hex")].join("$");
}

let lastCheckMs = 0;

/** Takes as long as the last `isPassword` did, and none of the threads that real sign-ins need. */
export const simulateCheck = (): Promise<false> => sleep(lastCheckMs, false);

/** Takes as long without a `stored` hash, so that the time does not tell which accounts exist. */
export async function isPassword(
  password: string,
  stored: string | null | undefined,
): Promise<boolean> {
  if (password.length > PASSWORD_LENGTH.max) return false;
  const [, N, r, p, salt = "", key = ""] = (stored ?? DUMMY_HASH).split("$");
  const began = performance.now();
  const derived = await derive(password, salt, [N, r, p].map(Number));
  lastCheckMs = performance.now() - began;
  return timingSafeEqual(derived, Buffer.from(key, "hex"));
}
