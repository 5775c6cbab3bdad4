//! Writes the JavaScript glue for a `.wasm` file. Unlike an installed `wasm-bindgen` command, this
//! is always of the version in `Cargo.lock`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [input, out]: [String; 2] = std::env::args()
        .skip(1)
        .collect::<Vec<_>>()
        .try_into()
        .map_err(|_| "usage: bindgen WASM DIR")?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .remove_name_section(true)
        .remove_producers_section(true);
    Ok(bindgen
        .input_path(input)
        .out_name("glue")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(out)?)
}
