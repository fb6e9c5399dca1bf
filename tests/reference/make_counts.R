# Writes simulated RNA-seq counts, and what edgeR and prcomp make of them.
# Run from this folder: Rscript make_counts.R (needs edgeR and jsonlite).
library(edgeR)
library(jsonlite)

set.seed(1)
genes <- 300
treated <- rep(c(FALSE, TRUE), 4)
means <- outer(exp(rnorm(genes, 3, 2)), runif(8, 0.5, 3))
means[1:30, treated] <- 4 * means[1:30, treated]
counts <- matrix(rnbinom(length(means), mu = means, size = 20), genes)
counts[c(50, 300), ] <- 0
counts[60, ] <- 40  # constant as counted, but not per million
dimnames(counts) <- list(sprintf("gene%03d", 1:genes), paste0("sample", 1:8))
write.csv(data.frame(sample = colnames(counts), t(counts)), "counts.csv", row.names = FALSE)

logs <- log1p(cpm(counts))
kept <- sort(order(-apply(logs, 1, var))[1:50])
fit <- prcomp(t(logs[kept, ]))
write_json(list(
  edgeR = as.character(packageVersion("edgeR")),
  kept = rownames(counts)[kept],
  cpm = unname(t(cpm(counts)[kept, ])),
  variances = fit$sdev[1:7]^2,
  scores = unname(fit$x[, 1:7])
), "counts.json", digits = I(15), auto_unbox = TRUE)
