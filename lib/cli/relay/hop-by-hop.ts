const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade)$/;

/** Whether a header, named in lower case, describes one connection and so must not be passed on to the next. */
export function isHopByHop(name: string): boolean {
  return HOP_BY_HOP.test(name);
}
