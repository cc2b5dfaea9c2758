import { defineSetting } from "@mcp-cards/core";

export const allowedHosts = defineSetting({
  variable: "CONFORMANCE_ALLOWED_HOSTS",
  description:
    "Host names that the MCP tools may reach besides loopback, separated by commas. * allows every public host; a private one has to be named.",
  schema: {
    expected: "a list of host names",
    fix: "The person can set it to names without a scheme or a port, separated by commas, or to *.",
    parse(text) {
      const hosts = text
        .toLowerCase()
        .split(",")
        .map((host) => host.trim())
        .filter(Boolean);
      return hosts.every((host) => /^(?:\*|[\w.-]+|\[[\da-f:]+\])$/.test(host)) ? hosts : undefined;
    },
  },
  default: "",
  prompted: true,
});
