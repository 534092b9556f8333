// swift-tools-version:5.10
import PackageDescription

let package = Package(
    name: "Harbor",
    platforms: [.iOS(.v17)],
    products: [.library(name: "Harbor", targets: ["Harbor"])],
    targets: [.target(name: "Harbor")]
)
