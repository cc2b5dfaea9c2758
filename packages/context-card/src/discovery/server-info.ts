import { type ServerInfo, serverCard } from "@mcp-cards/core";
import { NAMESPACE, qualified } from "@mcp-cards/core/internal";
import { INFO } from "../info.js";
import { SOURCES } from "../sources.js";

export const serverInfo: ServerInfo = qualified(INFO);

// The same URIs as mcp-context-card's, which hosts and scripts have stored.
export const SERVER_CARD_URI = "mcp-context-card://server-card";
export const VIEW_URI = "ui://mcp-context-card/card.html";

export const ianaPage = (mediaType: string): string =>
  `https://www.iana.org/assignments/media-types/${mediaType}`;

const withIanaPage = (file: { mediaType: string }): object => ({
  ...file,
  iana: ianaPage(file.mediaType),
});

/** The Server Card's pointers to the three sources. It describes the server, so they are constant. */
export const serverCardMeta = {
  [`${NAMESPACE}/context`]: SOURCES.context,
  [`${NAMESPACE}/memory`]: {
    ...withIanaPage(SOURCES.memory),
    note: "Private unless its owner publishes it.",
  },
  [`${NAMESPACE}/identity`]: withIanaPage(SOURCES.identity),
};

/** The Server Card without an address, for the resource and the static catalog. */
export const stdioServerCard = serverCard(serverInfo, { meta: serverCardMeta });
