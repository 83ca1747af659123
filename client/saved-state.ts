import * as z from "zod/mini";
import { answerSchema } from "./identity/answer";
import { essentialsOf, identitiesSchema } from "./identity/identify";

const savedFileSchema = z.object({ identities: identitiesSchema, openFormId: z.optional(z.number()) });

/** What a preview keeps across a window reload. */
const savedStateSchema = z.object({
  version: z.literal(2),
  uri: z.optional(z.string()),
  isLocked: z.boolean(),
  /** By URI, the latest on show last. */
  files: z.record(z.string(), savedFileSchema),
});

const version1Schema = z.object({
  version: z.literal(1),
  uri: z.optional(z.string()),
  isLocked: z.boolean(),
  answers: z.record(z.string(), z.array(z.extend(answerSchema, { key: z.string(), question: z.string() }))),
});

export type SavedFile = z.infer<typeof savedFileSchema>;
export type SavedState = z.infer<typeof savedStateSchema>;
type Version1 = z.infer<typeof version1Schema>;

export function toSavedState(uri: string, isLocked: boolean, files: SavedState["files"]): SavedState {
  const saved = Object.entries(files).map(([file, { identities, openFormId }]): [string, SavedFile] => [
    file,
    { identities: essentialsOf(identities, openFormId), openFormId },
  ]);
  return { version: 2, uri, isLocked, files: Object.fromEntries(saved) };
}

/** Reads every version. Anything else opens as an empty preview. */
export function readSavedState(stored: unknown): SavedState {
  const { data: version1 } = version1Schema.safeParse(stored);
  if (version1) return migrate(version1);
  return savedStateSchema.safeParse(stored).data ?? { version: 2, isLocked: false, files: {} };
}

function migrate({ uri, isLocked, answers }: Version1): SavedState {
  const files = Object.entries(answers).map(([file, saved]): [string, SavedFile] => {
    const setAside = saved.map(({ key, question, ...answer }, id) => ({
      id,
      formId: id,
      name: key,
      wording: question.trim(),
      offered: [],
      answer,
    }));
    return [file, { identities: { forms: [], setAside, nextId: setAside.length } }];
  });
  return { version: 2, uri, isLocked, files: Object.fromEntries(files) };
}
