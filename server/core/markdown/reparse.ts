import { type ChangedRange, type Parser, type Tree, TreeFragment } from "@lezer/common";
import { countWhile } from "../text/span";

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

/** All between the start and the end that two texts share. */
function changeOf(before: string, after: string): ChangedRange {
  const shortest = Math.min(before.length, after.length);
  const head = countWhile(shortest, (index) => before.slice(0, index + 1) === after.slice(0, index + 1));
  const tail = countWhile(shortest - head, (index) => before.slice(-index - 1) === after.slice(-index - 1));
  return { fromA: head, toA: before.length - tail, fromB: head, toB: after.length - tail };
}
