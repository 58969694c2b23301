// Who may talk to the studio. It writes files and runs code, so no other page or user on the machine may reach it.

import { createHash, timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';

export const LOOPBACK = '127.0.0.1';

/**
 * The token is the first step of every path. A cookie would also be sent to every other server on this machine, since
 * cookies ignore the port.
 */
export function guard(host: string, token: string): MiddlewareHandler {
  // The usual port is left out of both headers.
  const own = new URL(`http://${host}`);
  return async (c, next) => {
    if (c.req.header('host') !== own.host) return c.text(`The studio answers only as ${own.host}.`, 403);
    const origin = c.req.header('origin');
    if (origin !== undefined && origin !== own.origin) return c.text('The studio answers only its own page.', 403);
    if (!timingSafeEqual(digest(c.req.path.split('/')[1] ?? ''), digest(token))) {
      return c.text('Open the whole address that `millrace studio` printed. It changes with every start.', 401);
    }
    return next();
  };
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

export const securityHeaders = secureHeaders({
  strictTransportSecurity: false,
  referrerPolicy: 'no-referrer',
  xFrameOptions: 'DENY',
  contentSecurityPolicy: {
    defaultSrc: ["'self'"],
    // Monaco writes its themes into style elements.
    styleSrc: ["'self'", "'unsafe-inline'"],
    imgSrc: ["'self'", 'data:'],
    fontSrc: ["'self'", 'data:'],
    objectSrc: ["'none'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
});
