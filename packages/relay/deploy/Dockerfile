# Not built in CI, and never with Docker itself: docs/running-a-relay.md says what was tried.
# From the repository's root: docker build -f packages/relay/deploy/Dockerfile -t mcp-cards-relay .

# The full image has the compiler that better-sqlite3 needs where no prebuilt binary fits.
FROM node:22-bookworm AS build
RUN npm install --global pnpm@10
WORKDIR /src
COPY . .
RUN pnpm install --frozen-lockfile \
  && pnpm build --filter=@mcp-cards/relay... \
  && pnpm deploy --legacy --prod --filter=@mcp-cards/relay /app

FROM node:22-bookworm-slim
COPY --from=build /app /app
RUN install -d -o node -g node -m 700 /data
USER node
ENV HOST=0.0.0.0 RELAY_DATA_DIR=/data
VOLUME /data
EXPOSE 7183
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT || 7183}/readyz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["node", "/app/dist/bin.js"]
