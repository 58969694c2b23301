// Over a long run V8 doubles each thread's young generation to 32 MB. Rows die young, so half of that is as fast.

const MOST_MB = 16;
const LOOK_MS = 1000;

/** For a worker, whose limit counts a space for large objects too. */
export const YOUNG_LIMITS = { maxYoungGenerationSizeMb: MOST_MB * 1.5 };

/** The main thread's limit is fixed at its start, so its growth is stopped instead. Gives the function that ends that. */
export function holdYoungGeneration(): () => void {
  let isHeld = false;
  async function hold(wanted: (megabytes: number) => boolean): Promise<void> {
    const { getHeapSpaceStatistics, setFlagsFromString } = await import('node:v8');
    const bytes = getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')?.space_size ?? 0;
    if (wanted(bytes / 2 ** 20) === isHeld) return;
    isHeld = !isHeld;
    setFlagsFromString(`--semi-space-growth-factor=${isHeld ? 1 : 2}`);
  }
  const timer = setInterval(() => void hold((megabytes) => megabytes > MOST_MB * 0.75), LOOK_MS).unref();
  return () => {
    clearInterval(timer);
    // The threads of the next subjob start small, and must be able to grow.
    if (isHeld) void hold(() => false);
  };
}
