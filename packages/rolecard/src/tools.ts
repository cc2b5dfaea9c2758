import type { Reply } from "@mcp-cards/core";
import * as z from "zod";
import { libraryTool } from "./define-tool.js";
import { quoted, refusal, t } from "./language.js";
import { MAX_RECENT_CHARS } from "./limits.js";
import { charsOf, isKept, statsOf } from "./markdown/filter.js";
import { MODES } from "./markdown/markers.js";
import { deleteProjectChoice, writeChoice } from "./roles/choices.js";
import { currentRole, selectCard } from "./roles/current.js";
import { nameOfFile } from "./roles/file-names.js";
import type { Library, ListedRole } from "./roles/library.js";
import { listing } from "./roles/listing.js";
import { checkName } from "./roles/names.js";
import { PROJECT_PREFIX } from "./roles/project.js";
import { saveCard } from "./roles/save.js";

const DEFAULT_MAX_CHARS = 4000;

const name = z.string().optional().describe("Role name; omit for the current role");
const mode = z
  .enum(MODES)
  .default("v2")
  .describe("Keeps unmarked sections, and those marked for this mode");
// Chat platforms number their groups.
const conversation = z
  .preprocess((id) => (Number.isSafeInteger(id) ? String(id) : id), z.string().min(1).max(256))
  .optional()
  .describe("Id of a conversation with its own current role");
const scope = z
  .enum(["project", "global"])
  .optional()
  .describe("Default: this project, if there is one");
const recent = z
  .preprocess((given) => (typeof given === "string" ? [given] : given), z.array(z.string()))
  .refine((messages) => messages.join("\n").length <= MAX_RECENT_CHARS, {
    error: `over the limit of ${MAX_RECENT_CHARS} characters`,
  })
  .optional()
  .describe("Latest messages, oldest first; their words call up lorebook entries");

// Text alone, with no structured copy: these are rolecard-mcp's results, `null` among them.
const json = (value: unknown, ...hints: (string | undefined)[]): Reply => ({
  text: JSON.stringify(value, null, 2),
  hints,
});

/** With no `role`, clears the choice. */
async function choose(
  library: Library,
  { conversation, scope }: { conversation?: string; scope?: string },
  role?: ListedRole,
): Promise<void> {
  const { folders, project } = library;
  const owner = role?.folder.project;
  const isGlobal = scope === "global" && !conversation;
  if (isGlobal && owner) throw refusal("invalid_arguments.scope");
  const place = isGlobal ? {} : { conversation, project };
  await writeChoice(folders, role ? nameOfFile(role.file) : "", place, owner);
  if (isGlobal && project) await deleteProjectChoice(folders, project);
}

export const roleTools = {
  list: libraryTool({
    name: "role_list",
    title: "List roles",
    description: "List the role cards and say which is current. Use before choosing a role.",
    effect: "read",
    input: z.object({ conversation }),
    run: async (args, library) => {
      const { name = null, notice } = currentRole(library, args.conversation);
      const { roles, descriptions, notices } = await listing(library);
      return json({ roles, current: name, descriptions }, notice, ...notices);
    },
  }),

  get: libraryTool({
    name: "role_get",
    title: "Read a role card",
    description:
      "Get a card's whole Markdown, unfiltered, or null if there is none. Use to review or edit it.",
    effect: "read",
    input: z.object({ name, conversation }),
    run: async (args, library) => {
      const { card, notice } = await selectCard(library, args);
      if (!card) return json(null, notice);
      const { content, sections } = card;
      const stats = statsOf(content, sections);
      return json({ name: args.name || card.name, content, chars: content.length, stats }, notice);
    },
  }),

  setCurrent: libraryTool({
    name: "role_set_current",
    title: "Choose a role",
    description:
      "Make a role current, for this project, one conversation or globally. It lasts across restarts.",
    effect: "change",
    input: z.object({
      name: z.string().optional().describe("A name from role_list. Required"),
      role: z.string().optional().describe("Another spelling of name"),
      conversation,
      scope,
    }),
    run: async (args, library) => {
      const wanted = (args.name ?? args.role ?? "").trim();
      checkName(wanted.startsWith(PROJECT_PREFIX) ? wanted.slice(PROJECT_PREFIX.length) : wanted);
      const found = library.find(wanted);
      if (!found) throw library.unknown(wanted);
      await choose(library, args, found);
      return json({ current: found.name });
    },
  }),

  clearCurrent: libraryTool({
    name: "role_clear_current",
    title: "Clear the current role",
    description:
      "Clear the current role. A cleared conversation follows the project's or the global role. Deletes no card.",
    effect: "change",
    input: z.object({ conversation, scope }),
    run: async (args, library) => {
      await choose(library, args);
      const followed = args.conversation && currentRole(library).name;
      const notice = followed && t("role.follows", Boolean(library.project), quoted(followed));
      return json({ current: null }, notice);
    },
  }),

  sections: libraryTool({
    name: "role_sections",
    title: "List a card's sections",
    description:
      "List a card's sections with their sizes, and whether a mode keeps each. Use to see why text is left out.",
    effect: "read",
    input: z.object({ name, mode, conversation }),
    run: async (args, library) => {
      const { card, notice } = await selectCard(library, args);
      const sections = (card?.sections ?? []).map((section) => ({
        heading: section.heading,
        mode: section.mode,
        injected: isKept(section, args.mode),
        chars: charsOf(section),
      }));
      return json({ sections }, notice);
    },
  }),

  render: libraryTool({
    name: "role_context_render",
    title: "Get the persona block",
    description:
      "Get a role as a block ready for a prompt, filtered by mode and cut to maxChars. Use to take on a role.",
    effect: "read",
    input: z.object({
      mode,
      maxChars: z.int().min(1).default(DEFAULT_MAX_CHARS).describe("Longest block to return"),
      name,
      conversation,
      user: z.string().max(200).optional().describe("The person's name, for {{user}}"),
      recent,
      replies: z
        .int()
        .min(0)
        .optional()
        .describe("How often the character has spoken, for timed lore"),
    }),
    run: async (args, library) => {
      const { card, notice } = await selectCard(library, args);
      if (!card) return json({ blocks: [], truncated: false }, notice);
      const { renderPersona } = await import("./persona/render.js");
      const { text, truncated, notices } = renderPersona(card, library.character(card), args);
      const blocks = text ? [{ name: "人格", text, chars: text.length }] : [];
      return json({ blocks, truncated }, notice, ...notices);
    },
  }),

  save: libraryTool({
    name: "role_save",
    title: "Save a role card",
    description:
      "Create a card, or replace one's whole text; the previous text is kept in a file. Use when the person asks to write or change a persona.",
    effect: "change",
    input: z.object({
      name: z.string().describe("Role name, in any script"),
      content: z.string().describe("The whole card, as Markdown"),
    }),
    run: async (args, library) => {
      const { name, created, previous = null } = await saveCard(library.folders, args, "replace");
      const shadowsProjectRole = library.projectFolder?.fileOf(name);
      return json(
        { name, created, chars: args.content.length, previous },
        shadowsProjectRole && t("role.shadows", quoted(PROJECT_PREFIX + name)),
      );
    },
  }),
};
