export interface Example {
  /** The end of its address, after `#`. */
  id: string;
  group: string;
  title: string;
  code: string;
}

const files = import.meta.glob<string>('./examples/*/*.js', { eager: true, query: '?raw', import: 'default' });

/** Every file `examples/N-group/N-id.js`, in the order of the numbers. Each begins with `// Title: what it shows`. */
export const examples: readonly Example[] = Object.entries(files)
  .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
  .map(([path, code]) => {
    const [group = '', file = ''] = path
      .split('/')
      .slice(2)
      .map((name) => name.replace(/^\d+-/, ''));
    const id = file.replace(/\.js$/, '');
    return {
      id,
      group: group.charAt(0).toUpperCase() + group.slice(1).replaceAll('-', ' '),
      title: /^\/\/ (.+?):/.exec(code)?.[1] ?? id,
      code,
    };
  });
