import "@mantine/core/styles.css";
import "uplot/dist/uPlot.min.css";
import "./style.css";
import { createTheme, MantineProvider } from "@mantine/core";
import { createRoot } from "react-dom/client";
import { startClock } from "./model/clock.js";
import { followLinks } from "./model/files.js";
import { startEngine } from "./model/engine.js";
import { startPreview } from "./model/preview.js";
import { keepWork } from "./model/storage.js";
import { App } from "./ui/App.js";

const small = { defaultProps: { size: "xs" } };
const theme = createTheme({
  fontFamily: "Inter, system-ui, sans-serif",
  primaryColor: "orange",
  primaryShade: 5,
  autoContrast: true,
  defaultRadius: "sm",
  respectReducedMotion: true,
  colors: {
    dark: [
      "#dfe3ec",
      "#b9c0cf",
      "#939cb0",
      "#6b7489",
      "#363d4d",
      "#2a303d",
      "#20252f",
      "#181c24",
      "#12151b",
      "#0d0f14",
    ],
  },
  components: {
    Autocomplete: small,
    Button: { defaultProps: { size: "compact-sm", variant: "default", fz: "xs", fw: 500 } },
    JsonInput: small,
    MultiSelect: small,
    NativeSelect: small,
    NumberInput: small,
    SegmentedControl: small,
    Switch: small,
    Textarea: small,
    TextInput: small,
    Tooltip: { defaultProps: { fz: "xs", openDelay: 300, events: { hover: true, focus: true } } },
  },
});

async function start(page: HTMLElement): Promise<void> {
  try {
    await startEngine();
  } catch (error) {
    page.textContent = `The studio needs a browser with WebAssembly SIMD. ${String(error)}`;
    return;
  }
  keepWork();
  followLinks();
  startPreview();
  startClock();
  createRoot(page).render(
    <MantineProvider theme={theme} forceColorScheme="dark">
      <App />
    </MantineProvider>,
  );
}

void start(document.getElementById("studio") as HTMLElement);
