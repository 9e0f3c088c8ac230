import { execFileSync } from 'node:child_process';
import { type Browser, chromium } from 'playwright-core';
import { preview } from 'vite';

/** The Chromium that `CHROMIUM` names, or else the one on the PATH. WebGL is drawn in software. */
export function launch(): Promise<Browser> {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({
    executablePath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
  });
}

export interface Site {
  /** It ends with a slash. */
  url: string;
  close(): Promise<void>;
}

/** Serves the files of a folder as they are, on loopback. `base` is the path under which they appear. */
export async function serve(folder: string, base = '/'): Promise<Site> {
  const server = await preview({
    configFile: false,
    root: folder,
    base,
    appType: 'mpa',
    logLevel: 'error',
    build: { outDir: '.' },
    preview: { host: '127.0.0.1', port: 0 },
  });
  const url = server.resolvedUrls?.local[0];
  if (url === undefined) throw new Error(`no address for ${folder}`);
  return { url, close: () => server.close() };
}
