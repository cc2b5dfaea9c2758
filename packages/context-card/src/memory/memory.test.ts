import { expect, it } from "vitest";
import { tempFolder } from "../../../../test/support/folders.js";
import { Memory } from "./memory.js";

it("indexes the stored facts before it shuts out other writers", async () => {
  let isLocked = false;
  const indexedWhileLocked = [];
  const fact = {
    id: "port",
    text: "The port is 3000",
    // Of a fact that is not being changed, only indexing reads the tags.
    get tags() {
      indexedWhileLocked.push(isLocked);
      return [];
    },
  };
  const list = { list: () => [fact], put: () => [], remove: () => undefined };
  const exclusively = (work) => {
    isLocked = true;
    return work(list);
  };
  const memory = new Memory(
    { ...list, source: "list", mediaType: "text/plain", exclusively },
    { root: tempFolder(), startFolder: "", exposed: false },
  );
  await memory.remember({ text: "Deploy on Tuesdays" });
  expect(indexedWhileLocked).toEqual([false]);
});
