// Importing the package lazily would keep all of its exports, and the parsers behind them.
export { repositoryRoot } from "@mcp-cards/hosts";
