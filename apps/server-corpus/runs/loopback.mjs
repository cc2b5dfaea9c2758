// Loaded ahead of every Node server, as several cannot be told to keep to this machine.
import { Server, Socket } from "node:net";

const { listen } = Server.prototype;
Server.prototype.listen = function (first, ...rest) {
  const port = typeof first === "object" ? first.port : first;
  if (Number.isNaN(Number(port))) return listen.call(this, first, ...rest);
  const listening = rest.find((one) => typeof one === "function");
  return listen.call(this, { port: Number(port), host: "127.0.0.1" }, listening);
};

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const host = first.host ?? (typeof second === "string" ? second : "localhost");
  if (["localhost", "127.0.0.1"].includes(host)) return connect.apply(this, args);
  process.nextTick(() => this.destroy(new Error("The corpus has no network.")));
  return this;
};
