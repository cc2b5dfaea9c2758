// Apart from the other internals, so that only the programs that need it load ipaddr.js.
export {
  type AddressKind,
  addressKind,
  isInRanges,
  parseRange,
  type Range,
  unbracketed,
} from "../../network/addresses.js";
