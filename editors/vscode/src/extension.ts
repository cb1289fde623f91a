import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const languages: readonly string[] = ["c", "cpp", "opencl", "go"];
const watched: string =
  "**/{*.c,*.cc,*.cpp,*.cxx,*.h,*.hh,*.hpp,*.hxx,*.inl,*.cl,*.ocl,*.opencl,*.go,.cllint.toml,compile_commands.json}";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const watcher = vscode.workspace.createFileSystemWatcher(watched);
  const log = vscode.window.createOutputChannel("cllint", { log: true });
  const restart = async (): Promise<void> => {
    await deactivate();
    await start(watcher, log);
  };
  context.subscriptions.push(
    watcher,
    log,
    vscode.commands.registerCommand("cllint.restart", restart),
    vscode.workspace.onDidChangeConfiguration(async (change): Promise<void> => {
      if (change.affectsConfiguration("cllint.path")) {
        await restart();
      }
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.stop();
  }
  client = undefined;
}

async function start(watcher: vscode.FileSystemWatcher, log: vscode.LogOutputChannel): Promise<void> {
  const command = vscode.workspace.getConfiguration("cllint").get<string>("path") || "cllint";
  client = new LanguageClient(
    "cllint",
    { command, args: ["lsp"] },
    {
      documentSelector: languages.map((language) => ({ scheme: "file", language })),
      synchronize: { fileEvents: watcher },
      outputChannel: log,
    },
  );
  try {
    await client.start();
  } catch {
    void explainFailure(command);
  }
}

async function explainFailure(command: string): Promise<void> {
  const message = `Could not start "${command}". Put cllint on your PATH, or set cllint.path.`;
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "cllint.path");
  }
}
