import * as z from "zod/mini";
import { formSchema, problemSchema, rangeSchema } from "./form";
import { worksOnSchema } from "./works-on";

/** All that the preview shows of one file. */
export const previewSchema = z.object({
  isSkill: z.boolean(),
  forms: z.array(formSchema),
  /** Why the file could not be read, if it could not. */
  problems: z.array(problemSchema),
  /** Where the file names a question tool. They are shown when no question could be read. */
  mentions: z.optional(z.array(z.object({ tool: z.string(), range: rangeSchema }))),
  /** The tool that first questions should use in this place, unless that is the widget. */
  toolToCall: z.optional(z.string()),
  /** A row for each host. */
  worksOn: z.optional(z.array(worksOnSchema)),
});

export type PreviewModel = z.infer<typeof previewSchema>;
