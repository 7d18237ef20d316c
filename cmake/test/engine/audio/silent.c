#error "goail must replace this source"
