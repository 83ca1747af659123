import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { holdsPrivateKey, isSecretName } from "../../server/core/workspace/secrets";

const list = (text) => text.trim().split(/\s+/);

test.each(
  list(`id_rsa keys/ID_ED25519 id_rsa_work id_ecdsa.bak .npmrc .netrc _netrc .pypirc .pgpass .git-credentials .aws
  certs/server.pem tls.key store.p12 credentials.json .credentials.json gcp-credentials.json secrets.prod.yaml
  env.production prod.env prod.env~ .env.local .envrc .claude/settings.local.json .docker/config.json .config/gh/hosts.yml token.json
  client_secret_12.apps.json my-service-account.json api_key.txt terraform.tfstate.backup secrets/db.txt .zsh_history`),
)("%s may hold secrets", (path) => expect(isSecretName(path, false)).toBe(true));

test.each(
  list(`scripts/tokenizer.py tokenizer.json tokens.json scripts/secrets.py credentials.ts references/secrets.md
  secrets/overview.md keys.md keyboard.json environment.yml env.py vite.env.d.ts id_rsa.pub settings.json config.json
  scripts/check-secrets service-account.yaml`),
)("%s is no secret", (path) => expect(isSecretName(path, false)).toBe(false));

const { privateKey, publicKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
const PEM = privateKey.export({ type: "pkcs8", format: "pem" });
const [HEADER] = PEM.split("\n");

test.each([
  ["a PEM file with CRLF", PEM.replaceAll("\n", "\r\n")],
  ["an encrypted one", privateKey.export({ type: "sec1", format: "pem", cipher: "aes-128-cbc", passphrase: "a" })],
  ["a string in JSON", JSON.stringify({ private_key: PEM })],
  ["strings joined in code", PEM.replace(/.+/g, '  "$&\\n" +')],
  ["a quotation, far down", "Notes.\n".repeat(50_000) + PEM.replace(/^/gm, "> ")],
  ["one line", PEM.replaceAll("\n", " ")],
  ["UTF-16", Buffer.from(`\uFEFF${PEM}`, "utf16le")],
  ["Base64", `tls.key: ${btoa(PEM)}`],
  ["DER", privateKey.export({ type: "pkcs8", format: "der" })],
  ["encrypted DER", privateKey.export({ type: "pkcs8", format: "der", cipher: "aes-128-cbc", passphrase: "a" })],
  ["an attribute in XML", PEM.replaceAll("\n", "&#10;")],
  ["a JSON Web Key", JSON.stringify(privateKey.export({ format: "jwk" }), null, 2)],
])("a private key is found in %s", (_, content) => expect(holdsPrivateKey(Buffer.from(content))).toBe(true));

test.each([
  publicKey.export({ type: "spki", format: "pem" }),
  JSON.stringify(publicKey.export({ format: "jwk" })),
  `A key starts with ${HEADER} and ends with -----END PRIVATE KEY-----.`,
  `${HEADER}\nMIIE...\n-----END PRIVATE KEY-----`,
  `MARKS = ["${HEADER}", "${HEADER}"]`,
])("text %# about keys holds none", (text) => expect(holdsPrivateKey(text)).toBe(false));
