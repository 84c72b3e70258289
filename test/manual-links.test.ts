import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.ts';
import { PAGES, read } from './support/manual.ts';

const exists = (path: string) => existsSync(join(ROOT, path));
const prose = (page: string) => read(page).replace(/^```.*?^```/gms, '');

/** The anchors that GitHub gives to a page's headings. */
const anchorsOf = (page: string) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(PAGES)('each link, anchor and file that %s names exists', (page) => {
  const links = [...prose(page).matchAll(/(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)/g)];
  const brokenLinks = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !exists(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  const files = [...prose(page).matchAll(/`((?:\.ci|src|firmata|rigs|words|examples|scripts|test)\/[\w./-]+)`/g)];
  expect([...brokenLinks, ...files.filter(([, path]) => !exists(path))].map(([text]) => text)).toEqual([]);
});

test('the README links to every page', () => {
  expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`](${page})`))).toEqual([]);
});
