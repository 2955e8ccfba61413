/** Waits for a module that needs packages which carom does not install, and names them if they are missing. */
export async function importPeers<Module>(loading: Promise<Module>, packages: string): Promise<Module> {
  try {
    return await loading;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    throw new Error(`a package is missing. Run: npm install ${packages}`, { cause });
  }
}
