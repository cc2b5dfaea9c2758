import { expect, it } from "vitest";
import { credentialIn } from "./credentials.js";

// Assembled here, so that no scanner takes this file for a leak.
const noise = "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6";

it.each([
  `ghp_${noise}`,
  `key sk-ant-api03-${noise}`,
  `AKIA${"ABCD1234".repeat(2)}`,
  `xoxb-1234-${noise}`,
  `agc_agente_${noise}`,
  `eyJ${noise}.eyJ${noise}.${noise}`,
  ["-----BEGIN RSA", "PRIVATE KEY-----"].join(" "),
  "postgres://app:s3cr3tpw@db.internal/app",
  "the admin password is hunter2hunter2",
  `API_KEY="${noise}"`,
  `Authorization: Bearer ${noise}`,
  `SECRET_KEY=${noise}`,
  `aws_secret_access_key = w${noise}/K7/b`,
  "DB_PASS=Xk29fjq8Lm",
  "The password for staging is summer2024",
  "数据库密码是Zx81kqpw7",
])("refuses %s", (text) => expect(credentialIn(text)).toBeDefined());

it.each([
  "The token is in GITHUB_TOKEN, set by CI",
  "password: process.env.DB_PASSWORD2",
  "The API key is stored in vault/prod/api2",
  "postgres://postgres:postgres@localhost/test",
  "postgres://app:$DB_PASSWORD@db/app",
  "The design token is colorGray500",
  "The secret is in vault/k8s/prod",
  "The token is base64-encoded",
  "Commit 9fceb02d0ae598e95dc970b74767f19372d61af8 broke it",
  "Use the sk-learn-compatible-estimator-wrapper",
  "Send Authorization: Bearer <token>",
])("allows %s", (text) => expect(credentialIn(text)).toBeUndefined());
