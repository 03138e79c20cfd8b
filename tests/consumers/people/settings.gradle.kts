include("data", "app")
