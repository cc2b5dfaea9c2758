import { hosts } from "./hosts/index.js";
import { install } from "./programs.js";

export default function setup(): void {
  for (const { program } of hosts) install(program);
}
