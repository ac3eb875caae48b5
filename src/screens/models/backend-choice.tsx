import { type ReactNode, useState } from "react";
import { type Graphics, probeGraphics, suitsTraining } from "../../device/graphics";
import type { Backend } from "../../learn/backend";
import { Select } from "../../ui/fields";

export const BACKEND_NAMES: Record<Backend, string> = { webgl: "WebGL", wasm: "WebAssembly" };

const STORAGE_KEY = "cuebook.backend";

/** The backend to compute on, and the field that shows and overrides it. The choice stays with this device. */
export function useBackendChoice(): { backend: Backend; field: ReactNode } {
  const [graphics] = useState(probeGraphics);
  const [chosen, setChosen] = useState(() => localStorage.getItem(STORAGE_KEY));
  const automatic = suitsTraining(graphics) ? "webgl" : "wasm";
  const forced = chosen === "webgl" || chosen === "wasm" ? chosen : null;
  const field = (
    <Select
      label="Compute on"
      hint={describe(graphics)}
      value={forced ?? "automatic"}
      options={[
        { value: "automatic", label: `Automatic (${BACKEND_NAMES[automatic]})` },
        { value: "webgl", label: "Graphics card (WebGL)" },
        { value: "wasm", label: "Processor (WebAssembly)" },
      ]}
      onChange={(value) => {
        localStorage.setItem(STORAGE_KEY, value);
        setChosen(value);
      }}
    />
  );
  return { backend: forced ?? automatic, field };
}

function describe(graphics: Graphics | null): string {
  if (!graphics) return "This browser has no WebGL.";
  if (graphics.isSoftware) return "WebGL has no graphics card here, so the processor is faster.";
  return graphics.hasFloat32
    ? graphics.renderer
    : "This graphics card lacks the precision that training needs.";
}
