import "./ui/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { RouterProvider } from "@tanstack/react-router";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { keepAppOffline } from "./device/app-updates";
import { router } from "./router";
import { UpdateBanner } from "./screens/common/update-banner";
import { queryClient } from "./store/query-client";
import { applySavedTheme } from "./ui/theme";

applySavedTheme();
if (import.meta.env.PROD) keepAppOffline();

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <UpdateBanner router={router} />
      <RouterProvider router={router} />
    </QueryClientProvider>
  </StrictMode>,
);
