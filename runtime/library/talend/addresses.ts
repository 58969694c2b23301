/**
 * An address with a path added, as tRESTClient joins them. The path is escaped, even a `?` in it.
 * @example Talend.withPath("http://host/v1?a=1", "/new york") → "http://host/v1/new%20york?a=1"
 */
export function withPath(address: string, path: string): string {
  const escaped = path.toWellFormed().replace(/%(?![\da-f]{2})|[^\w%/.~!$&'()*+,;=:@-]/giu, encodeURIComponent);
  const join = (base: string) => `${base.replace(/\/$/, '')}/${escaped.replace(/^\//, '')}`;
  return path === '' ? address : address.replace(/^[^?#]*/, join);
}
