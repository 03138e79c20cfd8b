package helpdesk.project;

import dev.twinstar.runtime.Sort;
import helpdesk.common.NotFoundException;
import java.util.List;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
@Transactional(readOnly = true)
class ProjectServiceImpl implements ProjectService {
    private final ProjectRepository projects;

    ProjectServiceImpl(ProjectRepository projects) {
        this.projects = projects;
    }

    @Override
    public Project get(long id) {
        return projects.find(id).orElseThrow(() -> new NotFoundException("project", id));
    }

    @Override
    @Cacheable("projects")
    public Project getByCode(String code) {
        return projects.findByCode(code).orElseThrow(() -> new NotFoundException("project", code));
    }

    @Override
    public List<Project> listCurrent() {
        return projects.all(Sort.asc("name")).stream()
                .filter(project -> !project.archived())
                .toList();
    }
}
