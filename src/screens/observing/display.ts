import { useLayoutEffect, useState } from "react";
import * as z from "zod";
import { applySavedTheme } from "../../ui/theme";

const STORAGE_KEY = "cuebook.observing";

const schema = z.object({
  reach: z.enum(["both", "left", "right"]).catch("both"),
  isBright: z.boolean().catch(false),
  showsCodeNames: z.boolean().catch(false),
  showsStudentNames: z.boolean().catch(false),
});

/** How this device draws the coding screen. The defaults give nothing away to a student who looks over. */
export type Display = z.infer<typeof schema>;

export function useDisplay(): [Display, (change: Partial<Display>) => void] {
  const [display, setDisplay] = useState(() =>
    schema.parse(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}")),
  );
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = display.isBright ? "light" : "dark";
    return applySavedTheme;
  }, [display.isBright]);
  const change = (changed: Partial<Display>): void => {
    setDisplay({ ...display, ...changed });
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...display, ...changed }));
  };
  return [display, change];
}
