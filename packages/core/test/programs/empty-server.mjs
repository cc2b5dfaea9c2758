// A server with no tools, on this process's stdio.
import { serveStdio } from "../../dist/stdio/index.js";

await serveStdio({
  name: "com.example/empty",
  title: "Empty",
  version: "1.0.0",
  description: "Offers nothing.",
  tools: [],
});
