package blog;

import dev.twinstar.runtime.Page;
import dev.twinstar.runtime.Paging;
import dev.twinstar.runtime.Sort;
import org.springframework.http.*;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.server.ResponseStatusException;

@RestController
@RequestMapping("/articles")
class ArticleController {
    record Headline(long id, String title) {}

    record Draft(String author, String title, String body) {}

    private final Articles articles;

    ArticleController(Articles articles) {
        this.articles = articles;
    }

    @GetMapping
    Page<Headline> search(
            @RequestParam(required = false) String author,
            @RequestParam(defaultValue = "title") String sort,
            @RequestParam(defaultValue = "0") int page) {
        return articles.search(author, Sort.parse(sort), Paging.of(page, 2))
                .map(article -> new Headline(article.id(), article.title()));
    }

    @GetMapping("/{id}")
    ResponseEntity<Article> find(@PathVariable long id) {
        return ResponseEntity.of(articles.find(id));
    }

    @PostMapping
    Article add(@RequestBody Draft draft) {
        return articles.insert(new Article(null, 0, draft.author(), draft.title(), null, draft.body()));
    }

    @PatchMapping("/{id}")
    ResponseEntity<Article> patch(@PathVariable long id, @RequestBody Articles.Patch patch) {
        if (!articles.patch(id, patch) && articles.exists(id)) {
            throw new ResponseStatusException(HttpStatus.CONFLICT, "Someone else has changed the article.");
        }
        return find(id);
    }

    @ExceptionHandler(IllegalArgumentException.class)
    ProblemDetail badArgument(IllegalArgumentException e) {
        return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, e.getMessage());
    }
}
