// How a file that holds a credential is known: by the names that tools give such files, or by a private key inside it.
import { matcher } from "./globs";

const DATA = "{json,jsonc,yaml,yml,toml,ini,cfg,conf,properties,xml,csv,txt,db,env}";
const WORD = "{credential{,s},creds,secret{,s},password{,s},api{,_,-}key{,s},{access,auth,api,refresh,vault}[_-]token}";

/** In lower case, at any depth. Code and prose about secrets, such as `secrets.py` or `tokenizer.py`, are not here. */
const NAMES = [
  "{.env*,*.env,{*.,}env.*(local|production|prod|staging|development|dev|test),.dev.vars,.flaskenv}",
  "{.ssh,.aws,.azure,.gnupg,.kube,.secrets,.password-store,.config/{gcloud,gh}/**}",
  "{.npmrc,.yarnrc.yml,.pypirc,.netrc,_netrc,.pgpass,pgpass.conf,.my.cnf,.htpasswd,.s3cfg,.boto,.authinfo,.terraformrc}",
  "{.git-credentials,.dockercfg,.docker/config.json,.m2/settings.xml,kubeconfig,*.kubeconfig,rclone.conf}",
  "{.claude.json,settings.local.json,local.settings.json,claude.local.md,auth.json,oauth_creds.json}",
  "{*.pem,*.key,*.p8,*.p12,*.pfx,*.ppk,*.jks,*.keystore,*.keytab,*.kdbx,*.ovpn,*.secret,*.token,secring.gpg}",
  "{*.tfstate,*.tfvars,*.tfvars.json,.*_history,cookies.{txt,json,sqlite}}",
  "id_{rsa,dsa,ecdsa,ed25519}{,[_-]!(*.*)}",
  `{,.}${WORD}`,
  `{,.,*[._-]}${WORD}{,.*}.${DATA}`,
  `{token,.token,token.{json,txt,pickle},client_secret*.json,*service{,_,-}account*.json,*-adminsdk-*.json}`,
  `{secrets,credentials}/*.${DATA}`,
];
/** A folder of such a name is often a chapter of the skill's references, and is judged by its files. */
const TOPIC = /(?:^|\/)[^./]+$/;
const BACKUP = /(?:~|\.(?:bak|backup|old|orig|save|sw[op]))$/;

const PEM_HEADER = /BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}/g;
/** What may stand between a header and its key: line breaks, also escaped, the quotes of a string in code, and lines such as `Version: 1`. */
const PEM_FILLER = /\\+[rn]|&#x?[\dA-Fa-f]{1,4};|<br ?\/?>|%0[AD]|\b(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]*/g;
const KEY_MARKS = [
  /PuTTY-User-Key-File-\d: [\w-]+\r?\nEncryption:/,
  /AGE-SECRET-KEY-1[A-Z\d]{58}/,
  // A JSON Web Key has `d` only if it is private.
  /"kty"[^{}]{0,2000}"d" ?: ?"[\w-]{40}|"d" ?: ?"[\w-]{40}[^{}]{0,4000}"kty"/,
];
/** "-----BEGIN" in Base64, as in a Kubernetes secret. */
const WRAPPED_PEM = /LS0tLS1CRUdJTi[A-Za-z\d+/]{114}/g;
/** A key in binary DER: a sequence, whose first member is the version 0 or 1, and whose second starts the key. */
const DER_KEY = /^30(?:[0-7].|81..|82....)0201(?:00(?:028|30..06)|0104)/;
/** One under a password, in PKCS #8 or #12, starts by naming its scheme. */
const LOCKED_DER_KEY =
  /^30(?:[0-7].|80|81..|82....)(?:30(?:81)?..06(?:09|0a)2a864886f70d010[5c]|02010330(?:80|82....)06092a864886f70d0107)/;

let tests: ((path: string) => boolean)[] | undefined;

/** `path` has forward slashes. */
export function isSecretName(path: string, isFolder: boolean): boolean {
  tests ??= NAMES.map((names) => matcher(`**/${names}`));
  const name = path.toLowerCase().replace(BACKUP, "");
  return !(isFolder && TOPIC.test(name)) && tests.some((test) => test(name));
}

/** A header with no key after it, as in a guide to keys or a scanner for them, does not count. */
export function holdsPrivateKey(content: Uint8Array | string): boolean {
  if (typeof content !== "string") {
    const start = Array.from(content.subarray(0, 24), (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (DER_KEY.test(start) || LOCKED_DER_KEY.test(start)) return true;
    // Without its zero bytes, UTF-16 reads as ASCII.
    return holdsPrivateKey(new TextDecoder().decode(content).replaceAll("\0", ""));
  }
  for (const { index, 0: header } of content.matchAll(PEM_HEADER)) {
    const after = content.slice(index + header.length, index + 600).replace(PEM_FILLER, "\n");
    if (/^[^A-Za-z\d]*[A-Za-z\d][A-Za-z\d+/]{39}|^(?:\s+[A-Za-z\d+/=]+(?=\r?\n))+\s+-{4,5} ?END/.test(after))
      return true;
  }
  const wrapped = content.match(WRAPPED_PEM) ?? [];
  return KEY_MARKS.some((mark) => mark.test(content)) || wrapped.some((each) => holdsPrivateKey(atob(each)));
}
