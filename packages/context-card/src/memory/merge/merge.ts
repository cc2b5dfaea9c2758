import { orUndefined } from "../../project/problems.js";
import { MEMORY_FILE } from "../../sources.js";
import { readFafm } from "../fafm/file.js";
import { LAST_ETCHED } from "../fafm/incremental-parse.js";
import { combineMetadata } from "./both-changed.js";
import { type Merged, mergeLines } from "./git.js";
import { FACTS_MARK, type Parts, partsOf, reindented } from "./parts.js";

interface MergedText {
  text: string;
  conflicts: number;
}

/** Gives the text for a fact that the sides disagree on. "" is a side that forgot it. */
type ConflictResolver = (mine: string, other: string) => string;

/**
 * A three-way merge by fact id, of UTF-8 files. Two sides conflict only when they change one fact
 * in different ways. Files that cannot be taken apart get git's usual merge.
 */
export function mergeMemory(
  base: Buffer,
  ours: Buffer,
  theirs: Buffer,
  settle?: ConflictResolver,
): Merged {
  const byFact = (): Merged | undefined => {
    const [old, mine, other] = [base, ours, theirs].map((bytes) => partsOf(bytes, MEMORY_FILE));
    const merged =
      old && mine && other && mergeParts(base.length > 0 ? old : undefined, mine, other, settle);
    if (!merged) return undefined;
    const { text, conflicts } = merged;
    const bytes = Buffer.from(ours.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
    if (conflicts === 0) readFafm(bytes, MEMORY_FILE);
    return { bytes, conflicts };
  };
  return orUndefined(byFact) ?? mergeLines(base, ours, theirs);
}

/** `base` is undefined when both sides created the file. */
function mergeParts(
  base: Parts | undefined,
  ours: Parts,
  theirs: Parts,
  settle?: ConflictResolver,
): MergedText | undefined {
  const frame = mergeFrames(base, ours, theirs);
  const [head, tail, ...more] = frame.bytes.toString().split(FACTS_MARK);
  if (head === undefined || tail === undefined || more.length > 0) return undefined;
  // The list goes at the depth of the frame that it goes into.
  const keyIndent = (text: string): number => /^( *)facts:/m.exec(text)?.[1]?.length ?? 0;
  const { indent } = keyIndent(head) === keyIndent(ours.frame) ? ours : theirs;
  const sourceIn = (side: Parts | undefined, key: string): string =>
    side ? reindented(side.items.get(key)?.source ?? "", side.indent, indent) : "";

  let { conflicts } = frame;
  let list = "";
  let hasFacts = false;
  for (const key of inOrder([...ours.items.keys()], [...theirs.items.keys()])) {
    const [old, mine, other] = [sourceIn(base, key), sourceIn(ours, key), sourceIn(theirs, key)];
    if (!(ours.items.get(key) ?? theirs.items.get(key))?.fact) {
      list += mine === old ? other : mine;
      continue;
    }
    const merged = mergeItem(old, mine, other, settle);
    conflicts += merged.conflicts;
    list += merged.text;
    hasFacts ||= merged.text !== "";
  }
  const opening = hasFacts ? head : head.replace(/^( +facts:)/m, "$1 []");
  return { text: opening + list + tail, conflicts };
}

/** Our keys in order. A key that only they have goes before the next shared key, as in git. */
function inOrder(ours: readonly string[], theirs: readonly string[]): string[] {
  const isOurs = new Set(ours);
  const before = new Map<string, string[]>();
  let waiting: string[] = [];
  for (const key of theirs) {
    if (!isOurs.has(key)) waiting.push(key);
    else {
      before.set(key, waiting);
      waiting = [];
    }
  }
  return ours.flatMap((key) => (before.get(key) ?? []).concat(key)).concat(waiting);
}

/** One fact as each side has it written, or "" where a side lacks it. */
function mergeItem(
  old: string,
  mine: string,
  other: string,
  settle?: ConflictResolver,
): MergedText {
  if (!mine || !other) {
    if (!old) return { text: mine || other, conflicts: 0 };
    if (bodyOf(mine || other) === bodyOf(old)) return { text: "", conflicts: 0 };
    if (settle) return { text: settle(mine, other), conflicts: 0 };
    return { text: `<<<<<<< ours\n${mine}=======\n${other}>>>>>>> theirs\n`, conflicts: 1 };
  }
  // Merged apart from the fact, since forgetting a neighbour moves comments and blank lines.
  const [oldLead, myLead, otherLead] = [
    leadingComments(old),
    leadingComments(mine),
    leadingComments(other),
  ];
  const isMineEnough = otherLead === oldLead || myLead.includes(otherLead);
  const lead = myLead === oldLead ? otherLead : isMineEnough ? myLead : myLead + otherLead;
  const body = (source: string): Buffer => Buffer.from(bodyOf(source));
  const { bytes, conflicts } = mergeLines(body(old), body(mine), body(other));
  const sides = [bodyOf(mine), bodyOf(other)] as const;
  const both = conflicts > 0 ? (combineMetadata(...sides) ?? settle?.(...sides)) : undefined;
  if (both) return { text: lead + both, conflicts: 0 };
  return { text: lead + bytes.toString(), conflicts };
}

const leadingComments = (source: string): string =>
  /^(?: *(?:#[^\n]*)?\n)*/.exec(source)?.[0] ?? "";
const bodyOf = (source: string): string => source.slice(leadingComments(source).length);

function mergeFrames(base: Parts | undefined, ours: Parts, theirs: Parts): Merged {
  // Every write sets the timestamp, so the later one wins without a conflict.
  const stamps = [ours, theirs].map(({ frame }) => LAST_ETCHED.exec(frame)?.[0] ?? "");
  const unquoted = (stamp: string): string => stamp.replace(/["']/g, "");
  const latest = stamps.reduce((one, other) => (unquoted(other) > unquoted(one) ? other : one));
  const stamped = (frame: string): Buffer =>
    Buffer.from(latest ? frame.replace(LAST_ETCHED, latest) : frame);
  if (base) return mergeLines(stamped(base.frame), stamped(ours.frame), stamped(theirs.frame));
  // Both sides created the file, so keep our `created` and `namepoint`.
  const ourLine = (line: string, key: string): string =>
    new RegExp(`^${key}:.*`, "m").exec(ours.frame)?.[0] ?? line;
  return mergeLines(
    Buffer.alloc(0),
    stamped(ours.frame),
    stamped(theirs.frame.replace(/^(created|namepoint):.*/gm, ourLine)),
  );
}
