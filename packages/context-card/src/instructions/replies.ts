// What the two reading tools say. Without `path` and `query`, the first block is about the
// project's own file alone and has a fixed form; anything else goes in the hints.
import { counted, type Reply, UserError } from "@mcp-cards/core";
import { formatBytes } from "@mcp-cards/core/files";
import { findFile } from "../project/files.js";
import { withParents } from "../project/folders.js";
import { INSTRUCTION_NAMES, INSTRUCTIONS_FILE } from "../sources.js";
import { addressHint, addressOf, findSectionRefs, type SectionRef, textAt } from "./addresses.js";
import { type Chain, chainFor } from "./chain.js";
import { type Instructions, labelOf, type ReadContext } from "./document.js";
import { PAGE_BYTES, pageOf } from "./paging.js";
import { searchInstructions } from "./passages.js";
import { headingPath, PREAMBLE, repeatedSections, shortHeading, trimText } from "./sections.js";

const NO_FILE = "(no AGENTS.md in this project)";
const MAX_HITS = 5;
const MAX_OFFERED_HEADINGS = 60;

interface ReadArguments {
  section?: string;
  path?: string;
  query?: string;
  cursor?: string;
}

export function readReply(reader: ReadContext, request: ReadArguments): Reply {
  const [section, path, query] = [request.section, request.path, request.query].map(
    (value) => value?.trim() || undefined,
  );
  if (section && query) {
    throw new UserError({
      code: "invalid_arguments",
      message: "section and query cannot be used together.",
      next: "Leave one out.",
    });
  }
  if (request.cursor && (!path || query)) {
    throw new UserError({
      code: "invalid_cursor",
      message: "cursor continues only a call with path and no query.",
      next: "Repeat that call's arguments with it.",
    });
  }
  // An address such as "web/AGENTS.md#test" says by itself where to look.
  const addressed = /^(.+\/(?:AGENTS|AGENTS\.override|CLAUDE)\.md)#/i.exec(section ?? "")?.[1];
  const chain = chainFor(reader, path ?? addressed);
  const [main] = chain.files;
  const nearer = path ? undefined : nearerFilesHint(reader);
  if (!main && path) return { text: `(no AGENTS.md governs ${JSON.stringify(path)})` };
  if (!main) return { text: NO_FILE, hints: [nearer] };
  let reply: Reply;
  if (query) reply = searchReply(chain, query);
  else if (path) reply = chainReply(chain, section, request.cursor);
  else if (section) reply = sectionReply(main, chain, section);
  else reply = wholeReply(main, chain);
  return {
    ...reply,
    hints: [
      ...(path || query ? [] : [sourceHint(main)]),
      ...(reply.hints ?? []),
      ...chain.notices,
      nearer,
    ],
  };
}

export function listReply(reader: ReadContext): Reply {
  const { files, notices } = chainFor(reader);
  const [main, ...imported] = files;
  if (!main) return { text: NO_FILE };
  const { sections, preamble } = main.parsed.outline;
  const repeated = repeatedSections(main.parsed).map((section) => ({ file: main, section }));
  const hasPreamble = preamble.replace(/<!--[\s\S]*?(?:-->|$)/g, "").trim();
  return {
    text: JSON.stringify(
      sections.map(({ heading, level }) => ({ heading, level })),
      null,
      2,
    ),
    hints: [
      sourceHint(main),
      hasPreamble && `The text before any heading is the section "${PREAMBLE}".`,
      addressHint("Repeated headings are reached by address", repeated, main),
      imported.length > 0
        ? `It ${imported.every((file) => file.importedBy) ? "imports" : "comes with"} ${namesOf(imported)}, whose headings are not listed.`
        : undefined,
      ...notices,
    ],
  };
}

function nearerFilesHint({ root, startFolder }: ReadContext): string | undefined {
  const hasInstructions = (folder: string): boolean =>
    INSTRUCTION_NAMES.some((name) => findFile(root, `${folder}/${name}`));
  return withParents(startFolder).some(hasInstructions)
    ? `The start folder has more instructions, which win over the root's: give path ${JSON.stringify(startFolder)}.`
    : undefined;
}

const sourceHint = (file: Instructions): string | undefined =>
  file.name.toLowerCase() === INSTRUCTIONS_FILE.toLowerCase()
    ? undefined
    : `Read from ${labelOf(file)}.`;

const namesOf = (files: readonly Instructions[]): string =>
  files.map(({ name }) => name).join(", ");

const labelled = (label: string, text: string): string => `===== ${label} =====\n${text}`;
const labelledFiles = (files: readonly Instructions[]): string =>
  files.map((file) => labelled(labelOf(file), trimText(file.parsed.text))).join("\n\n");

function wholeReply(main: Instructions, { files }: Chain): Reply {
  const { text } = main.parsed;
  const imports = labelledFiles(files.slice(1));
  const bytes = Buffer.byteLength(text + imports);
  if (bytes <= PAGE_BYTES) return { text, hints: [imports] };
  const without = imports && `, without its imports (${namesOf(files.slice(1))})`;
  return {
    text,
    hints: [
      `This is all of ${main.name}${without}. For everything (${formatBytes(bytes)}) in pages give path "."; for a part give section or query.`,
    ],
  };
}

function noSectionReply(files: readonly Instructions[], asked: string): Reply {
  const sections = files.flatMap(({ parsed }) => parsed.outline.sections);
  // If there are too many headings, list the top levels.
  const kept = new Set(
    sections.toSorted((one, other) => one.level - other.level).slice(0, MAX_OFFERED_HEADINGS),
  );
  const headings = sections.filter((section) => kept.has(section)).map(shortHeading);
  const more = sections.length - kept.size;
  if (more > 0) headings.push(`and ${more} more: search them with query`);
  return {
    text: `(no section matching "${asked}" — headings: ${headings.join(", ")})`,
    hints: [/^#+\s/.test(asked) ? "Give the heading without its # marks." : undefined],
  };
}

function sectionReply(main: Instructions, { files }: Chain, asked: string): Reply {
  const places = findSectionRefs(files, asked);
  const [first, ...others] = places;
  if (first && (first.file === main || asked.startsWith(`${first.file.name}#`))) {
    return { text: textAt(first), hints: [addressHint("Others match too", others, main)] };
  }
  const { text, hints = [] } = noSectionReply([main], asked);
  return { text, hints: [...hints, addressHint("Imported files match", places, main)] };
}

function chainReply(
  { files }: Chain,
  asked: string | undefined,
  cursor: string | undefined,
): Reply {
  const order = "Nearest first; where they disagree, the earlier wins.";
  if (!asked) {
    const names = namesOf(files);
    return {
      text: pageOf(
        `${counted(files.length, "file applies", "files apply")}: ${names}. ${order}\n\n${labelledFiles(files)}`,
        cursor,
      ),
    };
  }
  const places = findSectionRefs(files, asked);
  if (places.length === 0) return noSectionReply(files, asked);
  const leads = (place: SectionRef, index: number): boolean =>
    place.file !== places[index - 1]?.file;
  const shown = places.filter(leads).map((place) => labelled(addressOf(place), textAt(place)));
  return {
    text: pageOf([...(shown.length > 1 ? [order] : []), ...shown].join("\n\n"), cursor),
    hints: [
      addressHint(
        "Others match too",
        places.filter((place, index) => !leads(place, index)),
      ),
    ],
  };
}

function searchReply({ files }: Chain, query: string): Reply {
  const { hits, total } = searchInstructions(files, query, MAX_HITS);
  const names = namesOf(files);
  if (total === 0) return { text: `(nothing in ${names} matches ${JSON.stringify(query)})` };
  const shown = hits.map((hit) => {
    const heading = hit.section
      ? `${"#".repeat(hit.section.level)} ${headingPath(hit.section)}\n\n`
      : "";
    return labelled(
      addressOf(hit) + (hit.isPart ? " (part; give this address as section for all of it)" : ""),
      heading + hit.text,
    );
  });
  const precedence = files.length > 1 ? " Where files disagree, the one named earlier wins." : "";
  return {
    text: [
      `The best ${hits.length} of ${counted(total, "matching passage")} in ${names}.${precedence}`,
      ...shown,
    ].join("\n\n"),
  };
}
