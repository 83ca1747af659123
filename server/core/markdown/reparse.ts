import { type ChangedRange, type Parser, type Tree, TreeFragment } from "@lezer/common";
import { changeBetween } from "../text/edit";

/** A text with its tree. Neither ever changes, so a later version may share parts of the tree. */
export interface Parse {
  text: string;
  tree: Tree;
}

/** Parses `text`, and lets Lezer take over what has not changed since the `previous` version. */
export function reparse(parser: Parser, text: string, previous: Parse | undefined): Parse {
  const fragments =
    previous && TreeFragment.applyChanges(TreeFragment.addTree(previous.tree), [changeOf(previous.text, text)]);
  return { text, tree: parser.parse(text, fragments) };
}

function changeOf(before: string, after: string): ChangedRange {
  const { start, end } = changeBetween(before, after);
  return { fromA: start, toA: end, fromB: start, toB: end + after.length - before.length };
}
