//! The `vot` command.

mod bench;
#[cfg(target_os = "linux")]
mod huge_pages;
mod transfer;

use clap::Parser;

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: huge_pages::HugePages = huge_pages::HugePages;

#[derive(Parser)]
#[command(version)]
enum Command {
    Bench(bench::Args),
}

fn main() -> Result<(), bench::Error> {
    match Command::parse() {
        Command::Bench(args) => bench::run(&args, &mut std::io::stdout()),
    }
}
