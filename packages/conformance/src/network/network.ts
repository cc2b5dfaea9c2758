import { lookup } from "node:dns/promises";
import { connect, isIP, type LookupFunction, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";

export interface Destination {
  /** The addresses that passed the guard. Nothing else may be dialled. */
  addresses: readonly string[];
  hostname: string;
  port: number;
  secure: boolean;
}

/** All that a check does to the network. Replace it to use a tunnel, or a mock. */
export interface Network {
  resolve(hostname: string): Promise<string[]>;
  /** A socket that carries plain HTTP, so one that already speaks TLS if `secure` is set. */
  connect(destination: Destination): Socket;
}

export const systemNetwork: Network = {
  resolve: async (hostname) =>
    (await lookup(hostname, { all: true })).map(({ address }) => address),
  connect({ addresses, hostname, port, secure }) {
    // The name is not resolved a second time, so it cannot be rebound after the guard saw it.
    const pinned: LookupFunction = (_name, _options, done) =>
      process.nextTick(
        done,
        null,
        addresses.map((address) => ({ address, family: isIP(address) })),
      );
    const options = { host: hostname, port, lookup: pinned, autoSelectFamily: true };
    if (!secure) return connect(options);
    return connectTls({ ...options, servername: isIP(hostname) ? undefined : hostname });
  },
};
