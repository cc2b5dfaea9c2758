import type { errors as english } from "../en/errors.js";
import { why } from "../explanation.js";

const CHECK_PATH = "请检查路径，或重新下载。";
const FREE_THE_PORT =
  "可能已有另一个 rolecard 在提供 API。请停止它，或设置 ROLECARD_MCP_HTTP_PORT。";
const INSTALL_DSH = "请去掉 --check 再运行 install-dsh。";

export const errors: typeof english = {
  archive_too_large: (what, limit) =>
    why(`${what} 解压后超过上限 ${limit}。`, "请使用内容较少的文件。"),
  cannot_listen: (port, code) => why(`无法监听端口 ${port}：${code}。`, FREE_THE_PORT),
  "card_too_large.bytes": (size, limit) =>
    why(`角色卡大小为 ${size}，超过上限 ${limit}。`, "请缩短内容。"),
  "card_too_large.lines": (source, limit) =>
    why(`${source} 超过 ${limit} 行的上限。`, "请缩短内容。"),
  "card_too_large.lorebook": (entries, keys) =>
    why(`角色卡的世界书超过 ${entries} 个条目或 ${keys} 个关键词的上限。`, "请在其 JSON 中删减。"),
  "card_too_large.macros": (macros, growth) =>
    why(`角色卡的宏超过 ${macros} 个，或展开后增加了超过 ${growth} 个字符。`, "请减少宏的数量。"),
  damaged_archive: (source, cause) =>
    why(`${source} 是损坏或不安全的压缩包：${cause}。`, "请重新获取该文件。"),
  damaged_picture: (source, cause) => why(`${source} 是损坏的 PNG：${cause}。`, "请重新下载。"),
  file_exists: (target) => why(`${target} 已存在。`, "请换一个文件名，或用 --force 替换。"),
  file_not_found: (file) => why(`${file} 不存在。`, CHECK_PATH),
  "file_too_large.json": (file, limit) =>
    why(`${file} 超过角色卡 JSON 的上限 ${limit}。`, "请使用较小的文件。"),
  "file_too_large.json_elements": (name, limit) =>
    why(`${name} 中的逗号和括号超过 ${limit} 个的上限。`, "请缩小该文件。"),
  "file_too_large.picture": (limit) => why(`图片超过上限 ${limit}。`, "请使用较小的图片。"),
  "file_too_large.png_card": (source, limit) =>
    why(`${source} 中的角色数据超过上限 ${limit}。`, "请使用较小的文件。"),
  "invalid_arguments.body": why(
    "请求体不是 JSON 对象。",
    '请发送形如 {"name": "example"} 的内容。',
  ),
  "invalid_arguments.mode": why("mode 只能是 v1 或 v2。", "请更正或留空。"),
  "invalid_arguments.scope": why(
    "项目的角色不能设为全局角色。",
    "请去掉 scope，或用 role_save 保存副本。",
  ),
  "invalid_card.depth": (source, limit) =>
    why(`${source} 的嵌套超过 ${limit} 层。`, "请重新获取该文件。"),
  "invalid_card.empty": why("角色卡内容为空，或含有 NUL 字符。", "请提供完整的 Markdown 文本。"),
  "invalid_card.field": (source, name) =>
    why(`${source} 的 ${name} 字段不是文本。`, "请修正，或重新获取该文件。"),
  "invalid_card.yaml": (file, line) =>
    why(`${file} 不是有效的 YAML（第 ${line} 行）。`, "请修正，或重新获取该文件。"),
  invalid_json: (name, where) =>
    why(`${name} 不是有效的 JSON${where}。`, "请修正，或重新获取该文件。"),
  "invalid_json.not_object": (path) =>
    why(`${path} 的内容不是 JSON 对象。`, "请修正或删除该文件。"),
  "invalid_option.charx_spec": why("CHARX 只能存放 V3 角色卡。", "请去掉 --spec。"),
  "invalid_option.format": (file) =>
    why(`无法判断 ${file} 的格式。`, "请以 .json、.png 或 .charx 结尾，或指定 --format。"),
  "invalid_option.http": why("--http 需要端口，但端口已关闭。", "请用 --port 指定。"),
  "invalid_option.json_picture": why(
    "JSON 不能存放图片。",
    "请导出为 PNG 或 CHARX，或去掉 --picture。",
  ),
  "invalid_option.name": why("--name 只能用于一个文件。", "请逐个导入。"),
  "invalid_option.output": (output) =>
    why(`${output} 会成为角色卡或覆盖已有角色卡。`, "请指定角色目录之外的文件。"),
  "invalid_option.previous": why(
    "--previous 需要指定角色，且不能指定备份。",
    "请使用 restore --role 名称 --previous。",
  ),
  "invalid_option.two_files": why("指定了两个文件。", "文件参数和 --output 只能用一个。"),
  invalid_port: (name, text) =>
    why(`${name} 的值 ${text} 不是端口。`, '请填写不超过 65535 的数字，或 "off"。'),
  invalid_profile: why("指定了多个 profile。", "请只指定一个，或使用 --global。"),
  "invalid_role_name.device": (name) => why(`${name} 是 Windows 的设备名。`, "请换一个名称。"),
  "invalid_role_name.empty": why("角色名不能为空", "（可用 role_list 查看）"),
  "invalid_role_name.readme": why("README.md 是目录说明，不能作为角色。", "请换一个名称。"),
  "invalid_role_name.unsafe": (name, limit) =>
    why(
      `${name} 不能用作角色名。`,
      `请给出名称而非路径：最多 ${limit} 字节，首尾不能是点，不能含控制字符或 / \\ < > : " | ? *。`,
    ),
  no_backup: (folder, what, choices) =>
    why(
      `${folder} 中没有备份${what}。`,
      choices ? `可用备份：${choices}。` : "可用 backup 命令创建。",
    ),
  "no_backup.previous": (name) =>
    why(`没有保存 ${name} 的旧版本。`, "可尝试备份：见 restore --list。"),
  no_card_in_picture: (file) =>
    why(`${file} 是不含角色数据的图片。`, "聊天软件和编辑器会去掉角色数据，请获取原始文件。"),
  "no_persona.command": (cause) => why(cause, "也可以在命令中指定角色。"),
  "no_persona.prompt": (cause) => why(cause, "也可以填写 name 参数。"),
  "not_a_card.archive": (file, entry) =>
    why(`${file} 是压缩包，但根目录下没有 ${entry}。`, "如果其中有角色卡，请解压后再导入。"),
  "not_a_card.empty": (file) => why(`${file} 是空文件。`, CHECK_PATH),
  "not_a_card.lorebook": (source) =>
    why(`${source} 是世界书，不是角色卡。`, "请导入它所属的角色。"),
  "not_a_card.no_character": (source) =>
    why(`${source} 中没有角色：缺少名称和描述。`, "请提供 Character Card V1、V2 或 V3。"),
  not_installed: (path) => why(`${path} 中没有 rolecard。`, INSTALL_DSH),
  "not_installed.other": (path, target, script) =>
    why(`${path} 指向 ${target}，而不是 ${script}。`, INSTALL_DSH),
  port_in_use: (port) => why(`无法监听端口 ${port}：已被占用。`, FREE_THE_PORT),
  role_exists: (name, needsForce) =>
    why(
      `已有名为 ${name} 的角色卡。`,
      `请换一个名称；如要替换，请使用完全相同的名称${needsForce ? "并加上 --force" : ""}。`,
    ),
  role_not_found: (name, shown, _folder) =>
    why(
      `角色不存在：${name}（可用角色：${shown.join("、") || "（空）"}）`,
      "请选择已有角色，或先添加角色卡。",
    ),
  "role_not_found.backup": (from, role) =>
    why(`${from} 中没有名为 ${role} 的角色卡。`, "请检查名称，或选择其他备份。"),
  too_many_conversations: (path, limit) =>
    why(`${path} 已达到上限 ${limit}。`, "请清除已结束会话的角色。"),
  unknown_encoding: (_cause, name) =>
    why(`${name} 不是 UTF-8 或带 BOM 的 UTF-16 文本。`, "它可能是 GBK 等旧编码，请另存为 UTF-8。"),
  "unsupported_picture.format": (file, format) =>
    why(
      `${file} 是 ${format} 图片，只有 PNG 能携带角色数据。`,
      "请下载 PNG、JSON 或 CHARX 格式的角色卡。",
    ),
  "unsupported_picture.not_png": (picture) => why(`${picture} 不是 PNG。`, "请先转换为 PNG。"),
};
