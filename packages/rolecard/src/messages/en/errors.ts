import { why } from "../explanation.js";

const CHECK_PATH = "Check the path, or download it again.";
const FREE_THE_PORT =
  "Another rolecard may be serving the API there. Stop it, or set ROLECARD_MCP_HTTP_PORT.";
const INSTALL_DSH = "Run install-dsh without --check.";

/** A key is the error's code, and after a dot the case, where one code has several. */
export const errors = {
  archive_too_large: (what: string, limit: string) =>
    why(`${what} unpacks to more than the limit of ${limit}.`, "Get a copy with less in it."),
  cannot_listen: (port: number, code: string) =>
    why(`Could not listen on port ${port}: ${code}.`, FREE_THE_PORT),
  "card_too_large.bytes": (size: string, limit: string) =>
    why(`The card is ${size}, over the limit of ${limit}.`, "Shorten it."),
  "card_too_large.lines": (source: string, limit: number) =>
    why(`${source} is over the limit of ${limit} lines.`, "Shorten it."),
  "card_too_large.lorebook": (entries: number, keys: number) =>
    why(
      `The card's lorebook is over the limit of ${entries} entries or ${keys} keys.`,
      "Remove some from its JSON.",
    ),
  "card_too_large.macros": (macros: number, growth: number) =>
    why(
      `The card has over ${macros} macros, or they add more than ${growth} characters.`,
      "Use fewer of them.",
    ),
  damaged_archive: (source: string, cause: string) =>
    why(`${source} is a damaged or unsafe archive: ${cause}.`, "Get a new copy."),
  damaged_picture: (source: string, cause: string) =>
    why(`${source} is a damaged PNG: ${cause}.`, "Download it again."),
  file_exists: (target: string) =>
    why(`${target} exists already.`, "Name another file, or replace it with --force."),
  file_not_found: (file: string) => why(`${file} does not exist.`, CHECK_PATH),
  "file_too_large.json": (file: string, limit: string) =>
    why(`${file} is over the limit of ${limit} for a card's JSON.`, "Get a smaller copy."),
  "file_too_large.json_elements": (name: string, limit: number) =>
    why(`${name} is over the limit of ${limit} commas and brackets.`, "Make it smaller."),
  "file_too_large.picture": (limit: string) =>
    why(`The picture is over the limit of ${limit}.`, "Use a smaller one."),
  "file_too_large.png_card": (source: string, limit: string) =>
    why(`The card in ${source} is over the limit of ${limit}.`, "Get a smaller copy."),
  "invalid_arguments.body": why(
    "The request's body is not a JSON object.",
    'Send one such as {"name": "example"}.',
  ),
  "invalid_arguments.mode": why("The mode must be v1 or v2.", "Correct it, or leave it empty."),
  "invalid_arguments.scope": why(
    "A project's role cannot be the global one.",
    "Leave out scope, or save a copy with role_save.",
  ),
  "invalid_card.depth": (source: string, limit: number) =>
    why(`${source} is nested more than ${limit} levels deep.`, "Get a new copy."),
  "invalid_card.empty": why(
    "The card is empty, or holds a NUL character.",
    "Give its whole text, as Markdown.",
  ),
  "invalid_card.field": (source: string, name: string) =>
    why(`In ${source}, the field ${name} is not text.`, "Correct it, or get a new copy."),
  "invalid_card.yaml": (file: string, line: number) =>
    why(`${file} is not valid YAML (line ${line}).`, "Correct it, or get a new copy."),
  invalid_json: (name: string, where: string) =>
    why(`${name} is not valid JSON${where}.`, "Correct it, or get a new copy."),
  "invalid_json.not_object": (path: string) =>
    why(`${path} does not hold a JSON object.`, "Correct it, or delete it."),
  "invalid_option.charx_spec": why("CHARX holds only V3 cards.", "Leave out --spec."),
  "invalid_option.format": (file: string) =>
    why(
      `The format of ${file} is not clear.`,
      "End it in .json, .png or .charx, or give --format.",
    ),
  "invalid_option.http": why("--http needs a port, but the port is off.", "Give one with --port."),
  "invalid_option.json_picture": why(
    "JSON holds no picture.",
    "Export as PNG or CHARX, or leave out --picture.",
  ),
  "invalid_option.name": why("--name fits only one file.", "Import them one at a time."),
  "invalid_option.output": (output: string) =>
    why(
      `${output} would be a role card, or replace one.`,
      "Name a file outside the folder of cards.",
    ),
  "invalid_option.previous": why(
    "--previous takes a role, and no backup.",
    "Use restore --role NAME --previous.",
  ),
  "invalid_option.two_files": why(
    "Two files were named.",
    "Give the file argument or --output, not both.",
  ),
  invalid_port: (name: string, text: string) =>
    why(`${name} is ${text}, not a port.`, 'Give a number up to 65535, or "off".'),
  invalid_profile: why("More than one profile was named.", "Name one, or use --global."),
  "invalid_role_name.device": (name: string) =>
    why(`${name} is the name of a device on Windows.`, "Choose another name."),
  "invalid_role_name.empty": why(
    "The role name is empty.",
    "Give a name; role_list has those in use.",
  ),
  "invalid_role_name.readme": why(
    "README.md describes the folder, and is never a role.",
    "Choose another name.",
  ),
  "invalid_role_name.unsafe": (name: string, limit: number) =>
    why(
      `${name} cannot be a role name.`,
      `Give a name, not a path: up to ${limit} bytes, with no dot at either end, no control character and none of / \\ < > : " | ? *.`,
    ),
  no_backup: (folder: string, what: string, choices: string) =>
    why(
      `There is no backup${what} in ${folder}.`,
      choices ? `Choose one of: ${choices}.` : "The backup command makes one.",
    ),
  "no_backup.previous": (name: string) =>
    why(`No earlier text of ${name} has been kept.`, "Try a backup: see restore --list."),
  no_card_in_picture: (file: string) =>
    why(
      `${file} is a picture with no card in it.`,
      "Chat apps and editors strip the card: get the original file.",
    ),
  "no_persona.command": (cause: string) => why(cause, "You can also name a role in the command."),
  "no_persona.prompt": (cause: string) => why(cause, "You can also give the name argument."),
  "not_a_card.archive": (file: string, entry: string) =>
    why(
      `${file} is an archive with no ${entry} at its root.`,
      "If it holds cards, unpack it and import those.",
    ),
  "not_a_card.empty": (file: string) => why(`${file} is empty.`, CHECK_PATH),
  "not_a_card.lorebook": (source: string) =>
    why(`${source} is a lorebook, not a character.`, "Import the character that it belongs to."),
  "not_a_card.no_character": (source: string) =>
    why(
      `${source} holds no character: it has no name or description.`,
      "Give a Character Card V1, V2 or V3.",
    ),
  not_installed: (path: string) => why(`rolecard is not in ${path}.`, INSTALL_DSH),
  "not_installed.other": (path: string, target: string, script: string) =>
    why(`${path} points to ${target}, not to ${script}.`, INSTALL_DSH),
  port_in_use: (port: number) =>
    why(`Could not listen on port ${port}: it is in use.`, FREE_THE_PORT),
  role_exists: (name: string, needsForce: boolean) =>
    why(
      `There is already a card named ${name}.`,
      `Choose another name, or replace it by giving exactly that name${needsForce ? " with --force" : ""}.`,
    ),
  role_not_found: (name: string, shown: string[], folder: string) =>
    why(
      `No role card is named ${JSON.stringify(name)}.`,
      shown.length > 0
        ? `Choose one of: ${shown.join(", ")}.`
        : `There are none yet: put a .md file in ${folder}.`,
    ),
  "role_not_found.backup": (from: string, role: string) =>
    why(`${from} has no card named ${role}.`, "Check the name, or choose another backup."),
  too_many_conversations: (path: string, limit: string) =>
    why(`${path} has reached its limit of ${limit}.`, "Clear the roles of finished conversations."),
  unknown_encoding: (cause: string, _name: string) =>
    why(cause, "It may be in GBK or another old encoding: save it again as UTF-8."),
  "unsupported_picture.format": (file: string, format: string) =>
    why(
      `${file} is a ${format} picture, and only a PNG can carry a card.`,
      "Download the card as PNG, JSON or CHARX.",
    ),
  "unsupported_picture.not_png": (picture: string) =>
    why(`${picture} is not a PNG.`, "Convert it to PNG first."),
};
