packages:
  - packages/*
  - apps/*
  - examples

# Every version lives here. All of them run on Node 20.19, which rules out some newer majors.
catalog:
  "@arethetypeswrong/cli": ^0.18.5
  "@biomejs/biome": ^2.6.11
  "@changesets/cli": ^2.29.0
  "@clack/prompts": ^1.9.0
  "@humanwhocodes/momoa": ^3.3.15
  "@modelcontextprotocol/client": ^2.6.0
  "@modelcontextprotocol/conformance": 0.2.0-alpha.12
  "@modelcontextprotocol/node": ^2.1.2
  "@modelcontextprotocol/sdk": ^1.32.3
  "@modelcontextprotocol/server": ^2.6.0
  "@modelcontextprotocol/server-memory": ^2026.8.31
  "@types/better-sqlite3": ^9.6.0
  "@types/cross-spawn": ^6.0.6
  "@types/node": ^20.19.0
  "@types/pg": ^8.23.1
  "@types/yauzl": ^3.4.0
  "@vitest/coverage-v8": ^4.1.12
  ajv: ^8.20.0
  axe-core: ^4.14.1
  better-sqlite3: ^12.11.1
  canonicalize: ^2.1.0
  commander: ^14.0.3
  cross-spawn: ^7.0.6
  diff: ^10.0.1
  env-paths: ^4.0.0
  eventsource-parser: ^3.1.1
  fast-check: ^4.3.0
  fastest-levenshtein: ^1.0.16
  fastify: ^5.12.10
  fflate: ^0.8.4
  ipaddr.js: ^2.5.0
  jose: ^6.3.1
  knip: ^6.56.0
  kysely: ^0.28.21
  markdown-it: ^15.0.3
  open: ^11.0.4
  pg: ^8.23.1
  pino: ^10.4.0
  playwright-core: ^1.66.1
  prom-client: ^15.1.3
  publint: ^0.3.25
  smol-toml: ^1.9.1
  tinyglobby: ^0.2.17
  toml-eslint-parser: ^1.0.3
  tsup: ^8.5.0
  turbo: ^2.11.14
  typescript: ~5.9.3
  vitest: ^4.1.12
  yaml: ^2.9.1
  yauzl: ^3.4.0
  zod: ^4.6.7

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

# Lets `pnpm start` and `pnpm test` work on a bare clone.
verifyDepsBeforeRun: install
