/** Opens an asset pack. `truetick/bundle/pack.py` describes the format. */

const MAGIC = 0x31505454; // "TTP1"

/** One spelling for the forms of a name that look alike. */
function keyOf(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

function filesIn(pack: ArrayBuffer): [string, Blob][] {
  try {
    const header = new DataView(pack);
    let offset = 8 + header.getUint32(4, true);
    const index: [string, string, number][] = JSON.parse(
      new TextDecoder().decode(pack.slice(8, offset)),
    );
    const files = index.map(([name, type, length]): [string, Blob] => {
      const data = new Uint8Array(pack, offset, length);
      offset += data.length;
      return [name, new Blob([data], { type })];
    });
    if (header.getUint32(0, true) === MAGIC && offset === pack.byteLength) return files;
  } catch {
    // Whatever the fault was, the player can do only one thing about it.
  }
  throw new Error("The game's asset pack is damaged.");
}

export class Assets {
  private readonly blobs = new Map<string, Blob[]>();
  private readonly images = new Map<Blob, HTMLImageElement>();
  private readonly fonts = new Map<Blob, string>();
  private static fontCount = 0;

  static async unpack(pack: ArrayBuffer): Promise<Assets> {
    const assets = new Assets();
    await Promise.all(
      filesIn(pack).map(([name, blob]) =>
        assets.add(name, blob).catch(() => {
          throw new Error(`This browser cannot open the asset ${name}.`);
        }),
      ),
    );
    return assets;
  }

  /** Every file with this name, which may lack its extension. */
  all(name: string): Blob[] {
    return this.blobs.get(keyOf(name)) ?? [];
  }

  /** The file with this name; an image, if several share it. */
  blob(name: string): Blob | undefined {
    const all = this.all(name);
    return all.find((blob) => this.images.has(blob)) ?? all[0];
  }

  image(name: string): HTMLImageElement | undefined {
    return this.images.get(this.blob(name) as Blob);
  }

  /** The CSS family of a font asset. */
  font(name: string): string | undefined {
    return this.all(name)
      .map((blob) => this.fonts.get(blob))
      .find(Boolean);
  }

  /** The names of the sound files, without extensions. */
  sounds(): string[] {
    return [...this.blobs]
      .filter(([name, blobs]) => !name.includes(".") && blobs.some(isSound))
      .map(([name]) => name);
  }

  private async add(name: string, blob: Blob): Promise<void> {
    for (const key of [name, name.replace(/\.\w+$/, "")].map(keyOf)) {
      this.blobs.set(key, [...this.all(key), blob]);
    }
    if (blob.type.startsWith("image/")) {
      const image = new Image();
      await new Promise((resolve, reject) => {
        image.onload = resolve;
        image.onerror = reject;
        image.src = URL.createObjectURL(blob);
      });
      this.images.set(blob, image);
    } else if (blob.type.startsWith("font/")) {
      const family = `tt-font-${Assets.fontCount++}`;
      document.fonts.add(await new FontFace(family, await blob.arrayBuffer()).load());
      this.fonts.set(blob, family);
    }
  }
}

export function isSound(blob: Blob): boolean {
  return blob.type.startsWith("audio/");
}
