import { Moon, Sun, SunMoon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./button";

const STORAGE_KEY = "cuebook.theme";
const THEMES = {
  system: { Icon: SunMoon, next: "light" },
  light: { Icon: Sun, next: "dark" },
  dark: { Icon: Moon, next: "system" },
} as const;

type Theme = keyof typeof THEMES;

export function applySavedTheme(): void {
  document.documentElement.dataset.theme = savedTheme();
}

export function ThemeButton(): ReactNode {
  const [theme, setTheme] = useState(savedTheme);
  const { Icon, next } = THEMES[theme];
  const change = (): void => {
    localStorage.setItem(STORAGE_KEY, next);
    applySavedTheme();
    setTheme(next);
  };
  return (
    <Button variant="quiet" aria-label={`Theme: ${theme}. Change to ${next}`} onPress={change}>
      <Icon aria-hidden />
    </Button>
  );
}

function savedTheme(): Theme {
  const saved = localStorage.getItem(STORAGE_KEY);
  return saved === "light" || saved === "dark" ? saved : "system";
}
