import * as z from "zod/mini";
import { formSchema, problemSchema, rangeSchema } from "./form";
import { worksOnSchema } from "./works-on";

const fileSchema = z.object({
  uri: z.string(),
  /** From the folder of the skill's main file. */
  path: z.string(),
  forms: z.array(formSchema),
  /** The places that tell the model to ask, where no question was read. One `hasList` if items follow that could be marked. */
  unread: z.array(z.object({ text: z.string(), range: rangeSchema, hasList: z.optional(z.boolean()) })),
});

/** All that the preview shows for one file: its own questions, and those of the rest of its skill. */
export const previewSchema = z.object({
  isSkill: z.boolean(),
  forms: fileSchema.shape.forms,
  path: z.optional(fileSchema.shape.path),
  unread: z.optional(fileSchema.shape.unread),
  /** The URI of the skill's main file. */
  main: z.optional(z.string()),
  /** The skill's other files, in load order: the main file, and those that ask. */
  others: z.optional(z.array(fileSchema)),
  /** Why the file could not be read, if it could not. */
  problems: z.array(problemSchema),
  /** Where the file names a question tool. They are shown when no question could be read. */
  mentions: z.optional(z.array(z.object({ tool: z.string(), range: rangeSchema }))),
  /** The tool that first questions should use in this place, unless that is the widget. */
  toolToCall: z.optional(z.string()),
  /** A row for each host. */
  worksOn: z.optional(z.array(worksOnSchema)),
});

export type PreviewFile = z.infer<typeof fileSchema>;
export type PreviewModel = z.infer<typeof previewSchema>;
