import { defineTool, type Reply, type Tool } from "@mcp-cards/core";
import * as z from "zod";
import { quoted, say } from "./language.js";
import { MAX_RECENT_CHARS } from "./limits.js";
import { charsOf, isKept, statsOf } from "./persona/filter.js";
import { MODES } from "./persona/markers.js";
import { writeChoice } from "./roles/choices.js";
import { currentRole, selectCard } from "./roles/current.js";
import type { Library } from "./roles/library.js";
import { checkName } from "./roles/names.js";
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
  .describe("Id of a conversation with its own current role; omit for the global role");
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

export function roleTools(library: Library) {
  return {
    list: defineTool({
      name: "role_list",
      title: "List roles",
      description: "List the role cards and say which is current. Use before choosing a role.",
      effect: "read",
      input: z.object({ conversation }),
      run: (args) => {
        const { name = null, notice } = currentRole(library, args.conversation);
        return json({ roles: library.names(), current: name }, notice);
      },
    }),

    get: defineTool({
      name: "role_get",
      title: "Read a role card",
      description:
        "Get a card's whole Markdown, unfiltered, or null if there is none. Use to review or edit it.",
      effect: "read",
      input: z.object({ name, conversation }),
      run: async (args) => {
        const { card, notice } = await selectCard(library, args);
        if (!card) return json(null, notice);
        const { content, sections } = card;
        const stats = statsOf(content, sections);
        return json({ name: args.name || card.name, content, chars: content.length, stats });
      },
    }),

    setCurrent: defineTool({
      name: "role_set_current",
      title: "Choose a role",
      description:
        "Make a role current, for one conversation or globally. It lasts across restarts.",
      effect: "change",
      input: z.object({
        name: z.string().optional().describe("A name from role_list. Required"),
        role: z.string().optional().describe("Another spelling of name"),
        conversation,
      }),
      run: async (args) => {
        const wanted = checkName(args.name ?? args.role ?? "");
        const current = library.find(wanted);
        if (!current) throw library.unknown(wanted);
        await writeChoice(library.folders, current, args.conversation);
        return json({ current });
      },
    }),

    clearCurrent: defineTool({
      name: "role_clear_current",
      title: "Clear the current role",
      description:
        "Clear the global role, or one conversation's, which then follows the global role. Deletes no card.",
      effect: "change",
      input: z.object({ conversation }),
      run: async (args) => {
        await writeChoice(library.folders, "", args.conversation);
        const global = args.conversation && currentRole(library).name;
        return json(
          { current: null },
          global &&
            say(
              `This conversation now follows the global role, ${quoted(global)}.`,
              `此会话现在使用全局角色 ${quoted(global)}。`,
            ),
        );
      },
    }),

    sections: defineTool({
      name: "role_sections",
      title: "List a card's sections",
      description:
        "List a card's sections with their sizes, and whether a mode keeps each. Use to see why text is left out.",
      effect: "read",
      input: z.object({ name, mode, conversation }),
      run: async (args) => {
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

    render: defineTool({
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
      }),
      run: async (args) => {
        const { card, notice } = await selectCard(library, args);
        if (!card) return json({ blocks: [], truncated: false }, notice);
        const { renderPersona } = await import("./persona/render.js");
        const { text, truncated, notices } = renderPersona(card, library.character(card), args);
        const blocks = text ? [{ name: "人格", text, chars: text.length }] : [];
        return json({ blocks, truncated }, ...notices);
      },
    }),

    save: defineTool({
      name: "role_save",
      title: "Save a role card",
      description:
        "Create a card, or replace one's whole text; the previous text is kept in a file. Use when the person asks to write or change a persona.",
      effect: "change",
      input: z.object({
        name: z.string().describe("Role name, in any script"),
        content: z.string().describe("The whole card, as Markdown"),
      }),
      run: async (args) => {
        const { name, created, previous = null } = await saveCard(library.folders, args, "replace");
        return json({ name, created, chars: args.content.length, previous });
      },
    }),
  } satisfies Record<string, Tool>;
}
