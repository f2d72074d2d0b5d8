package org.longcoref.cli;

import picocli.CommandLine.Command;

@Command(
    name = "model",
    description = "Fetches, imports and describes models.",
    subcommands = {ModelFetchCommand.class, ModelImportCommand.class, ModelInfoCommand.class},
    footer = {"", "Example:", "  longcoref model info general"})
final class ModelCommand {}
